/** The election's own ballot, to try out. Its choices stay in this component. */
import { useState, type FormEvent, type ReactNode } from 'react';
import type { Manifest } from '@tabella/shared/election/manifest';
import { forCasting } from '@tabella/shared/format/schemes';
import { at } from '@tabella/shared/lists';
import { useT } from '../texts/voter.ts';
import { Button, Choice, ElectionText } from '../ui/index.ts';
import { address } from './address.ts';
import { Ballot } from './ballot.tsx';
import type { Choices } from './choices.ts';
import { Frame } from './frame.tsx';
import { ballotPlaces, usePlace } from './places.ts';

export function Practice({ manifest }: { manifest: Manifest }): ReactNode {
  const t = useT();
  const [style, setStyle] = useState(at(manifest.styles, 0));
  const [choices, setChoices] = useState<Choices>({});
  const contests = manifest.contests.filter(({ id }) => style.contests.includes(id));
  const [place, go] = usePlace(['practice-start', 'practice-end', ...ballotPlaces(contests.length)], '');

  if (place === 'practice-start') {
    const begin = (event: FormEvent): void => {
      event.preventDefault();
      setChoices({});
      go('contest/0');
    };
    return (
      <Frame title={t('practice.title')} view={place}>
        <ElectionText as="p" className="caption" text={manifest.title} />
        <h1>{t('practice.title')}</h1>
        <p className="lead">{t('practice.intro')}</p>
        <form onSubmit={begin}>
          {manifest.styles.length > 1 && (
            <fieldset>
              <legend>{t('practice.style')}</legend>
              {manifest.styles.map((offered) => (
                <Choice
                  key={offered.id}
                  type="radio"
                  name="style"
                  checked={offered === style}
                  onChange={() => setStyle(offered)}
                >
                  {offered.name ? <ElectionText text={offered.name} /> : offered.id}
                </Choice>
              ))}
            </fieldset>
          )}
          <div className="actions">
            <Button type="submit">{t('practice.begin')}</Button>
            <a href={address.vote}>{t('practice.real')}</a>
          </div>
        </form>
      </Frame>
    );
  }
  if (place === 'practice-end') {
    return (
      <Frame title={t('practice.endTitle')} view={place} onBack={() => go('review')}>
        <h1>{t('practice.endTitle')}</h1>
        <p className="lead">{t('practice.end')}</p>
        {forCasting(manifest, { 'return-codes': true, 'cast-or-audit': true, link: false }) && (
          <ol className="steps">
            <li>{t('start.steps.compare')}</li>
            <li>{t('start.steps.confirm')}</li>
            <li>{t('start.steps.finish')}</li>
          </ol>
        )}
        <div className="actions">
          <a className="button" href={address.vote}>
            {t('practice.real')}
          </a>
          <Button variant="secondary" onClick={() => go('practice-start')}>
            {t('practice.again')}
          </Button>
        </div>
      </Frame>
    );
  }
  return (
    <Ballot
      contests={contests}
      choices={choices}
      place={place}
      go={go}
      onChoose={(id, choice) => setChoices({ ...choices, [id]: choice })}
      onSend={() => go('practice-end')}
    />
  );
}
