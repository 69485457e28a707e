import { useState, type ReactNode } from 'react';
import { duration, failureRate, figure, percent, size } from '../measure/format.ts';
import { kyberRatio, sharesOf, STEPS, type DeviceReport, type TimedStep } from '../measure/report.ts';
import { publishedFor } from '../schemes/names.ts';
import { PARTS } from '../toolbox/profile.ts';
import { BarChart, DotChart, Switch, Table } from './charts.tsx';

type Props = { report: DeviceReport };

const STEP_LABELS: Record<TimedStep, string> = { keygen: 'Making a key', encrypt: 'Encrypting', decrypt: 'Decrypting' };
const SIZE_LABELS = { ciphertext: 'Ciphertext', publicKey: 'Public key' };

function Ballots({ report: { ballots } }: Props): ReactNode {
  return (
    <section>
      <h2>A ballot in each suite</h2>
      <p>
        One question, and two seats among six candidates. A voter waits while the card opens, and after the last pick.
        The rest is done while they read.
      </p>
      <BarChart
        caption="Time on this device"
        series={['Opening the card', 'While reading', 'After the last pick']}
        rows={ballots.map(({ suite, unlockMs, aheadMs, finishMs }) => ({
          name: suite,
          summary: `${duration(unlockMs + aheadMs + finishMs)} in all`,
          values: [unlockMs, aheadMs, finishMs],
        }))}
      />
      <Table
        caption="What a voter waits for, and sends"
        heads={['Suite', 'Opening the card', 'After the last pick', 'Ballot']}
        rows={ballots.map((each) => [each.suite, duration(each.unlockMs), duration(each.finishMs), size(each.bytes)])}
      />
    </section>
  );
}

function Times({ report }: Props): ReactNode {
  const [step, setStep] = useState<TimedStep>('encrypt');
  const ratio = kyberRatio(report);
  const sources = report.schemes.flatMap(({ name }) => {
    const { computer, handheld } = publishedFor(name);
    return [computer?.where ?? [], handheld?.where ?? []].flat();
  });
  return (
    <section>
      <h2>The schemes' speed</h2>
      <p>In a key exchange, the three steps are the offer, the answer, and agreeing on the key.</p>
      <Switch legend="Step to show times for" labels={STEP_LABELS} value={step} onChange={setStep} />
      <DotChart
        caption={STEP_LABELS[step]}
        series={['This device', "The paper's computer", "The paper's phone or tablet"]}
        inWords={duration}
        rows={report.schemes.map((figures) => {
          const { about, computer, handheld } = publishedFor(figures.name);
          const index = STEPS.indexOf(step);
          return {
            name: figures.name,
            note: about,
            values: [figures[`${step}Ms`], computer?.times[index], handheld?.times[index]],
          };
        })}
      />
      {ratio !== null && <p>Over all three steps, kyber-2017 takes {figure(ratio)} times as long as ml-kem-768.</p>}
      {sources.length > 0 && <p className="hint small">The papers used: {[...new Set(sources)].join('; ')}.</p>}
    </section>
  );
}

function Shares({ report: { schemes } }: Props): ReactNode {
  const [step, setStep] = useState<TimedStep>('encrypt');
  const rows = schemes.flatMap((figures) => {
    const shares = sharesOf(figures, step);
    const summary = shares.map(({ part, share }) => `${percent(share)} ${part}`).join(', ');
    const values = PARTS.map((wanted) => shares.find(({ part }) => part === wanted)?.share ?? 0);
    return shares.length > 0 ? [{ name: figures.name, summary, values }] : [];
  });
  if (rows.length === 0) return null;
  return (
    <section>
      <h2>Where the time goes</h2>
      <Switch legend="Step to break down" labels={STEP_LABELS} value={step} onChange={setStep} />
      <BarChart caption={`${STEP_LABELS[step]}, by kind of work`} series={PARTS} rows={rows} />
    </section>
  );
}

function SizesAndFailures({ report: { schemes } }: Props): ReactNode {
  const [what, setWhat] = useState<keyof typeof SIZE_LABELS>('ciphertext');
  return (
    <>
      <section>
        <h2>Sizes</h2>
        <Switch legend="Size to show" labels={SIZE_LABELS} value={what} onChange={setWhat} />
        <DotChart
          caption={SIZE_LABELS[what]}
          series={['Ours', "The paper's"]}
          inWords={size}
          rows={schemes.map(({ name, bytes }) => ({ name, values: [bytes[what], publishedFor(name).bytes?.[what]] }))}
        />
      </section>
      <section>
        <h2>Failures</h2>
        <p>
          A lattice scheme's noise can swamp its message. That happens to lp11 about once in a hundred times. A run this
          short cannot show rare failures: none in 300 only makes a rate above 1% unlikely.
        </p>
        <Table
          caption="Messages that came out wrong"
          heads={['Scheme', 'Failures']}
          rows={schemes.map((each) => [each.name, failureRate(each)])}
        />
      </section>
    </>
  );
}

function TripWires({ mix, summedKeys }: NonNullable<DeviceReport['tripWires']>): ReactNode {
  return (
    <section>
      <h2>trip-wire-lwe in the mix net</h2>
      <p>
        This device sent {mix.ballots} votes and {mix.tripWires} trip wires through {mix.layers} layers of Tabella's own
        mixing code: {mix.recovered} votes came out, and {mix.tripWiresMissing} trip wires went missing. A layer adds{' '}
        {size(mix.layerBytes)}, beside the paper's {size(mix.paperLayerBytes)}.
      </p>
      <p>
        The innermost layer's key is the sum of the auditors' keys, and so is its noise. The paper packs 5 bits into a
        number, which then loses votes; this run packed 4.
      </p>
      <Table
        caption="Failures of a summed key"
        heads={['Auditors', 'Bits', 'Failures']}
        rows={summedKeys.map((each) => [String(each.auditors), String(each.payloadBits), failureRate(each)])}
      />
    </section>
  );
}

function Toolbox({ productMs, samplerMs, nttGain }: NonNullable<DeviceReport['toolbox']>): ReactNode {
  const rowsOf = (times: Record<string, number>) =>
    Object.entries(times).map(([name, ms]) => ({ name, summary: duration(ms), values: [ms] }));
  return (
    <section>
      <h2>The toolbox</h2>
      <p>The NTT is {figure(nttGain)} times as fast as the schoolbook product.</p>
      <BarChart caption="A product of polynomials with 1,024 coefficients" series={['Time']} rows={rowsOf(productMs)} />
      <BarChart caption="1,024 samples of noise" series={['Time']} rows={rowsOf(samplerMs)} />
    </section>
  );
}

export function DeviceResults({ report }: Props): ReactNode {
  return (
    <>
      {report.ballots.length > 0 && <Ballots report={report} />}
      {report.schemes.length > 0 && (
        <>
          <Times report={report} />
          <Shares report={report} />
          <SizesAndFailures report={report} />
        </>
      )}
      {report.tripWires && <TripWires {...report.tripWires} />}
      {report.toolbox && <Toolbox {...report.toolbox} />}
    </>
  );
}
