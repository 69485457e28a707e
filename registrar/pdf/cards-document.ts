/** A PDF of cards, made a few cards at a time. */
import type { Contest } from '@tabella/shared/contests/contest';
import { concat } from '@tabella/shared/crypto/bytes';
import { contestsOfStyle } from '@tabella/shared/election/definition';
import { inGroupsOfFour } from '@tabella/shared/election/election';
import { castingOf, type ByCasting } from '@tabella/shared/format/schemes';
import { at } from '@tabella/shared/lists';
import { textIn } from '@tabella/shared/text';
import { INK, MISSING, PdfWriter, type Form } from '@tabella/service/pdf/pdf-writer';
import type { AddressedCard } from '../cards/delivery.ts';
import { fill, warningsFor, wordsFor } from './card-words.ts';
import { CodePages, type PagePlan } from './code-pages.ts';
import { drawAddressee, drawCover, drawWeight } from './cover-page.ts';
import { letterPage } from './letter-page.ts';
import { PAPERS, type PrintJob } from './print-job.ts';
import { drawPrincipal, drawProxyLetter, type ProxyLetter } from './proxy-pages.ts';
import { drawSampleMark, FOOTER_HEIGHT, MARGIN, type Sheet } from './sheet.ts';

export type Printable = AddressedCard | ProxyLetter;

interface Template {
  readonly pages: readonly PagePlan[];
  readonly forms: Form[];
  readonly incomplete: boolean;
}

const FOOTER = { size: 7.5, colour: INK.grey } as const;

type Layout = (sheet: Sheet, contests: readonly Contest[]) => Omit<Template, 'forms'>;

/** An even number of pages, so that every card starts on a new sheet. */
const doubleSided =
  (toCompare: 'codes' | 'card-id'): Layout =>
  (sheet, contests) => {
    const { pdf, words, width } = sheet;
    const codes = new CodePages(sheet, contests, toCompare);
    const pages = [{ fixed: [() => drawCover(sheet, warningsFor(sheet, contests))], own: [] }, ...codes.pages];
    if (pages.length % 2 === 1) {
      const box = { x: MARGIN, y: pdf.height / 2, width, height: 10 };
      pages.push({ fixed: [() => pdf.paragraph(words.emptyPage, box, { ...FOOTER, align: 'center' })], own: [] });
    }
    return { pages, incomplete: codes.incomplete };
  };

const LAYOUTS: ByCasting<{ readonly plan: Layout; readonly listsContests: boolean }> = {
  'return-codes': { plan: doubleSided('codes'), listsContests: true },
  link: { plan: (sheet) => ({ pages: [letterPage(sheet)], incomplete: false }), listsContests: false },
  'cast-or-audit': { plan: doubleSided('card-id'), listsContests: true },
};

export class CardsDocument {
  /** The ids of the voters whose name or id has a character that could not be printed. */
  readonly incompleteNames: string[] = [];
  readonly #sheet: Sheet;
  readonly #templates = new Map<string, Template>();
  #pageIsUsed = false;

  /** Refuses, before any byte is written, a ballot whose options could not be told apart. */
  constructor(job: PrintJob) {
    const { manifest, language } = job;
    const title = textIn(manifest.title, language, manifest.languages);
    const pdf = new PdfWriter(PAPERS[job.paper], { title, language });
    // Measuring needs a page, and this one becomes the first card's.
    pdf.newPage();
    this.#sheet = {
      ...job,
      ...wordsFor(manifest, language),
      pdf,
      title: pdf.printable(title),
      width: pdf.width - 2 * MARGIN,
      bottom: pdf.height - FOOTER_HEIGHT,
    };
    // A card's own set of contests is always part of one of these.
    for (const { id } of manifest.styles) this.#templateOf(id);
  }

  /** Gives the file's next bytes. */
  add(items: readonly Printable[]): Uint8Array {
    for (const item of items) {
      if ('card' in item) this.#draw(item);
      else this.#drawNotice(item);
    }
    return (this.#sheet.pdf.document.read() as Uint8Array | null) ?? new Uint8Array();
  }

  /** Gives the file's last bytes. */
  async end(): Promise<Uint8Array> {
    const { document } = this.#sheet.pdf;
    document.end();
    return concat((await (document as unknown as NodeJS.ReadStream).toArray()) as Uint8Array[]);
  }

  #templateOf(style: string): Template {
    const sheet = this.#sheet;
    const { plan, listsContests } = LAYOUTS[castingOf(sheet.manifest)];
    const key = listsContests ? style : '';
    const known = this.#templates.get(key);
    if (known) return known;
    const { pages, incomplete } = plan(sheet, contestsOfStyle(sheet.manifest, style));
    const template = { pages, forms: [], incomplete: incomplete || sheet.title.includes(MISSING) };
    this.#templates.set(key, template);
    return template;
  }

  #drawNotice(letter: ProxyLetter): void {
    if (this.#pageIsUsed) this.#sheet.pdf.newPage();
    this.#pageIsUsed = true;
    drawProxyLetter(this.#sheet, letter);
    if (drawAddressee(this.#sheet, letter.voter)) this.incompleteNames.push(letter.voter.id);
  }

  #draw({ voter, proxy, card }: AddressedCard): void {
    const { pdf, words, width, bottom } = this.#sheet;
    const { pages, forms, incomplete } = this.#templateOf(card.style);
    const owner = pdf.printable(
      `${words.cardNumber} ${inGroupsOfFour(card.id.slice(0, 8))} · ${words.voterId} ${voter.id}`,
    );
    pages.forEach(({ own }, index) => {
      if (this.#pageIsUsed) pdf.newPage();
      this.#pageIsUsed = true;
      pdf.place((forms[index] ??= pdf.record(() => this.#drawFixed(pages, index))));
      for (const draw of own) draw(card);
      pdf.personal(owner, { x: MARGIN, y: bottom + 4.5, width: width - 55, height: 4 }, FOOTER);
      if (index > 0) return;
      drawWeight(this.#sheet, card);
      const principalIncomplete = proxy !== undefined && drawPrincipal(this.#sheet, voter);
      const nameIncomplete = drawAddressee(this.#sheet, proxy ?? voter) || principalIncomplete;
      if (nameIncomplete) this.incompleteNames.push(voter.id);
      if (nameIncomplete || incomplete) pdf.line(words.unprintable, MARGIN, pdf.height / 3, FOOTER, true);
    });
  }

  #drawFixed(pages: readonly PagePlan[], index: number): void {
    const { pdf, words, width, bottom, manifest } = this.#sheet;
    drawSampleMark(this.#sheet);
    for (const draw of at(pages, index).fixed) draw();
    const number = fill(words.page, { page: index + 1, pages: pages.length });
    pdf.rule(MARGIN, bottom + 3, width);
    pdf.line(manifest.sample ? `${words.sample} · ${number}` : number, MARGIN + width, bottom + 4.5, {
      ...FOOTER,
      align: 'right',
    });
  }
}
