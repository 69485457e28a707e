/** Drives a visit from a program: the command line, a simulation or a test. */
import { sleep, type Clock } from '@tabella/shared/clock';
import type { Question, VisitView } from './view.ts';
import type { GuardianVisit } from './visit.ts';

const LOOK_EVERY_MS = 100;

export interface Attendance {
  until(view: VisitView): boolean;
  /** Without it, every question is answered yes. A no ends the attendance. */
  agrees?(question: Question, view: VisitView): boolean | Promise<boolean>;
}

/** Answers questions until the view is as wanted, and gives that view. The visit goes on until `leave` is called. */
export async function attend(visit: GuardianVisit, clock: Clock, { until, agrees }: Attendance): Promise<VisitView> {
  for (;;) {
    const { view } = visit;
    if (until(view)) return view;
    const [question] = view.questions;
    if (!question) await sleep(clock, LOOK_EVERY_MS);
    else if ((await agrees?.(question, view)) ?? true) await visit.approve(question.subject);
    else return visit.view;
  }
}
