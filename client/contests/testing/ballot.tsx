import { cleanup, render } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { useState } from 'react';
import { onTestFinished } from 'vitest';
import { marksOf } from '@tabella/shared/contests/contest';
import { accepted } from '@tabella/shared/refusal';
import { ElectionLanguages } from '../../ui/index.ts';
import { Ballot } from '../../voter/ballot.tsx';

/** The voter's pages for one contest and its review. */
export function showBallot(contest) {
  let choice;
  function OneContest() {
    const [place, go] = useState('contest/0');
    const [choices, setChoices] = useState({});
    const onChoose = (id, next) => setChoices({ [id]: (choice = next) });
    return <Ballot contests={[contest]} {...{ choices, place, go, onChoose }} onSend={() => undefined} />;
  }
  onTestFinished(cleanup);
  const page = render(
    <ElectionLanguages value={['en']}>
      <OneContest />
    </ElectionLanguages>,
  );
  const user = userEvent.setup({ delay: null });
  const press = (role, name) => user.click(page.getByRole(role, { name }));
  return {
    ...page,
    user,
    press,
    async tick(...names) {
      for (const name of names) await press('checkbox', name);
    },
    /** What the page would send, which the contest must allow. */
    choice() {
      if (choice) accepted(marksOf(contest, choice));
      return choice;
    },
    /** The names of the controls that show as chosen. */
    chosen: (role) =>
      page.queryAllByRole(role, { checked: true }).map((control) => control.labels[0].textContent.trim()),
    /** All that is announced to a screen reader as it changes. */
    status: () =>
      page
        .getAllByRole('status')
        .map(({ textContent }) => textContent)
        .filter(Boolean),
    alert: () => page.queryByRole('alert')?.textContent,
    /** Goes on to the review, and gives its lines for the contest. */
    async review() {
      await press('button', 'Continue');
      const section = page.getByRole('heading', { level: 2, name: contest.title.en }).closest('section');
      return [...section.querySelectorAll('li, p')].map(({ textContent }) => textContent.trim());
    },
  };
}
