/** Draws on a PDF in millimetres from the top left. All that reaches into pdfkit's own fields is here. */
import { createRequire } from 'node:module';
import PDFDocument from 'pdfkit';
import { encode } from 'uqr';

const POINTS_A_MM = 72 / 25.4;

const FONTS = {
  regular: 'DejaVuSans',
  bold: 'DejaVuSans-Bold',
  code: 'DejaVuSansMono-Bold',
} as const;

export const INK = { black: '#000000', grey: '#505050', rule: '#a0a0a0', tint: '#eeeeee', white: '#ffffff' } as const;

export interface TextStyle {
  readonly font?: keyof typeof FONTS;
  /** In points. */
  readonly size: number;
  readonly colour?: string;
  readonly align?: 'left' | 'right' | 'center';
}

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A drawing that the file holds once, however many pages show it. */
export interface Form {
  readonly name: string;
  readonly reference: PDFKit.PDFKitReference;
}

interface Internals {
  _font: { font: { hasGlyphForCodePoint(codePoint: number): boolean } };
  page: { content: unknown; fonts: object; xobjects: Record<string, unknown>; dictionary: { data: object } };
}

export const MISSING = '□';
/** The font has some of these, but pdfkit would put their words in the wrong order. */
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Nko}\p{sc=Syriac}\p{sc=Thaana}]/u;
const MIN_SIZE = 5;
const LINE_GAP = 1.2;

export class PdfWriter {
  readonly document: PDFKit.PDFDocument;
  readonly width: number;
  readonly height: number;
  readonly #internals: Internals;
  readonly #typefaces: Internals['_font']['font'][];
  #forms = 0;

  constructor(paper: { width: number; height: number }, info: { title: string; language: string }) {
    ({ width: this.width, height: this.height } = paper);
    this.document = new PDFDocument({
      size: [paper.width * POINTS_A_MM, paper.height * POINTS_A_MM],
      margin: 0,
      autoFirstPage: false,
      pdfVersion: '1.7',
      lang: info.language,
      info: { Title: info.title, Creator: 'Tabella' },
    });
    this.#internals = this.document as unknown as Internals;
    const { resolve } = createRequire(import.meta.url);
    for (const [name, file] of Object.entries(FONTS))
      this.document.registerFont(name, resolve(`dejavu-fonts-ttf/ttf/${file}.ttf`));
    this.#typefaces = ['regular', 'bold'].map((name) => {
      this.document.font(name);
      return this.#internals._font.font;
    });
  }

  /** Users' text on one line, with `MISSING` for each character that would not come out right. */
  printable(text: string): string {
    const plain = text
      .replace(/\p{Cf}|\p{Variation_Selector}/gu, '')
      .replace(/\s+/g, ' ')
      .normalize('NFC');
    return plain.replace(/[^ -~]/gu, (character) => {
      const known = this.#typefaces.every((typeface) => typeface.hasGlyphForCodePoint(character.codePointAt(0) ?? 0));
      return known && !RIGHT_TO_LEFT.test(character) ? character : MISSING;
    });
  }

  newPage(): void {
    const finished = (this.#internals.page as Internals['page'] | null)?.dictionary;
    this.document.addPage();
    // It is written out by now, and pdfkit would keep it to the end.
    if (finished) finished.data = {};
  }

  widthOf(text: string, style: TextStyle): number {
    return this.#use(style).widthOfString(text, { features: [] }) / POINTS_A_MM;
  }

  heightOf(text: string, width: number, style: TextStyle): number {
    return this.#use(style).heightOfString(text, { width: width * POINTS_A_MM, lineGap: LINE_GAP }) / POINTS_A_MM;
  }

  /** One line, which starts at `x` or, aligned right, ends there. `recurs` lets pdfkit keep its layout. */
  line(text: string, x: number, y: number, style: TextStyle, recurs = false): void {
    const left = style.align === 'right' ? x - this.widthOf(text, style) : x;
    this.#use(style)
      .fillColor(style.colour ?? INK.black)
      .text(text, left * POINTS_A_MM, y * POINTS_A_MM, { lineBreak: false, features: recurs ? undefined : [] });
  }

  /** Wraps. What does not fit is set smaller, and in the end cut with an ellipsis. Gives the height that it took. */
  paragraph(text: string, { x, y, width, height }: Box, style: TextStyle): number {
    let { size } = style;
    while (size > MIN_SIZE && this.heightOf(text, width, { ...style, size }) > height + 0.01) size -= 0.5;
    const options = { width: width * POINTS_A_MM, height: height * POINTS_A_MM + 1, lineGap: LINE_GAP };
    this.#use({ ...style, size })
      .fillColor(style.colour ?? INK.black)
      .text(text, x * POINTS_A_MM, y * POINTS_A_MM, { ...options, align: style.align, ellipsis: true });
    return this.document.y / POINTS_A_MM - y;
  }

  /** As `paragraph`, for a text that is on one card only. A single line stays out of pdfkit's unbounded cache. */
  personal(text: string, box: Box, style: TextStyle): number {
    if (this.widthOf(text, style) > box.width) return this.paragraph(text, box, style);
    this.line(text, box.x, box.y, style);
    return this.document.currentLineHeight(true) / POINTS_A_MM;
  }

  /** Lets `draw` use pdfkit's paths in millimetres. */
  shapes(draw: (document: PDFKit.PDFDocument) => void): void {
    draw(this.document.save().scale(POINTS_A_MM));
    this.document.restore();
  }

  rule(x: number, y: number, width: number, weight = 0.15, colour: string = INK.rule): void {
    this.shapes((path) => path.rect(x, y - weight / 2, width, weight).fill(colour));
  }

  /** Leave four modules of white around it. */
  qrCode(text: string, x: number, y: number, side: number): void {
    const { data, size } = encode(text, { ecc: 'M', border: 0 });
    const runs = data.flatMap((row, top) =>
      [...row.map(Number).join('').matchAll(/1+/g)].map((run) => `${run.index} ${top} ${run[0].length} 1 re`),
    );
    this.shapes((path) =>
      path
        .translate(x, y)
        .scale(side / size)
        .addContent(runs.join('\n'))
        .fill(INK.black),
    );
  }

  /** Needs a page, on which it leaves no mark. */
  record(draw: () => void): Form {
    const { page } = this.#internals;
    const BBox = [0, 0, this.width * POINTS_A_MM, this.height * POINTS_A_MM];
    const reference = this.document.ref({ Type: 'XObject', Subtype: 'Form', BBox, Resources: { Font: page.fonts } });
    const { content } = page;
    page.content = reference;
    draw();
    page.content = content;
    reference.end(undefined);
    return { name: `Form${this.#forms++}`, reference };
  }

  place({ name, reference }: Form): void {
    this.#internals.page.xobjects[name] = reference;
    this.document.addContent(`/${name} Do`);
  }

  #use({ font = 'regular', size }: TextStyle): PDFKit.PDFDocument {
    return this.document.font(font).fontSize(size);
  }
}
