/** The words of the components that all screens share. */
export default {
  skip: 'Skip to main content',
  language: 'Language',
  problem: 'There is a problem',
  error: 'Error:',
  about: 'How Tabella works',
  motto: 'Voting that nobody has to take on trust.',
};
