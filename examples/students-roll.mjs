// Prints the roll for students.json: 18,000 made-up students, the same on every run.
import { createHash } from 'node:crypto';

const STUDENTS = 18_000;
const FACULTIES = ['Arts', 'Business', 'Engineering', 'Law', 'Medicine', 'Science'];
const YEARS = ['1', '2', '3', '4', 'Postgraduate'];
const SOCIETIES = [
  'Athletics',
  'Chess',
  'Choir',
  'Climbing',
  'Debating',
  'Drama',
  'Film',
  'Football',
  'Hiking',
  'Photography',
  'Radio',
  'Rowing',
  'Volunteering',
];
const IN_EACH_SOCIETY = 0.093;

console.log('Student ID,Name,Email,Faculty,Year,Societies');
for (let number = 1; number <= STUDENTS; number++) {
  const hash = createHash('sha256').update(`student ${number}`).digest();
  const draw = (index) => hash.readUInt16BE(2 * index) / 2 ** 16;
  const faculty = FACULTIES[Math.floor(draw(0) * FACULTIES.length)];
  const year = YEARS[Math.floor(draw(1) * YEARS.length)];
  const societies = SOCIETIES.filter((_, index) => draw(2 + index) < IN_EACH_SOCIETY).join('; ');
  const id = `S${String(number).padStart(5, '0')}`;
  console.log([id, `Student ${number}`, `student${number}@example.org`, faculty, year, societies].join());
}
