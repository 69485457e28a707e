// MOVED
import { systemClock } from '@tabella/shared/clock';
import { Jobs as ClockedJobs } from '@tabella/shared/party/jobs';

export * from '@tabella/shared/queues';
export class Jobs extends ClockedJobs {
  constructor(onEnd: ConstructorParameters<typeof ClockedJobs>[1]) {
    super(systemClock, onEnd);
  }
}
