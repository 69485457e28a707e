/** Drives the pages of an election with voting by link. */
import { VoterPage } from './voter-page.ts';

/** For `VoterPage` and for whatever builds on it. A `card` needs only its `style`, and its `startCode` or `link`. */
export const votingByLink = (Base) =>
  class extends Base {
    /** As from a mail program, so the page loads afresh. */
    async openLink(card) {
      await this.page.goto('about:blank');
      await this.page.goto(card.link ?? `${this.url}#code=${card.startCode}`);
    }

    /** From the first contest to the receipt. `choices` are by contest id. Gives the tracker. */
    async cast(card, choices = {}) {
      await this.fillIn(card, choices);
      await this.button('Cast my vote').click();
      return this.tracker();
    }

    async vote(card, choices = {}) {
      await this.openLink(card);
      return this.cast(card, choices);
    }

    /** For a voter who has voted. */
    async voteAgain(card, choices = {}) {
      await this.openLink(card);
      await this.sees('You have voted');
      await this.button('Vote again').click();
      return this.cast(card, choices);
    }

    /** Unfolds the receipt's offer, and gives the link for a second device. */
    async checkingLink() {
      await this.page.getByText('Check your vote on a second device').click();
      return this.page.getByRole('textbox', { name: 'No camera? Use the link' }).inputValue();
    }

    /** On the public board: the heading of the verdict, such as "This ballot was counted". */
    async lookUp(tracker) {
      await this.page.goto('about:blank');
      await this.page.goto(`${this.url.replace('/vote/', '/e/')}/board#tracker=${tracker}`);
      return this.page.locator('[aria-live] .notice-title').first().innerText();
    }
  };

/** `new LinkVoterPage(page, origin, manifest)`. For a watched browser with axe, see `visit`. */
export const LinkVoterPage = votingByLink(VoterPage);
