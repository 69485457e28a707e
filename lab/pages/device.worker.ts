import { expose } from 'comlink';
import { deviceGenerator } from '@tabella/shared/crypto/generator';
import { checkDevice, type DeviceCheck } from '../measure/device.ts';
import type { DeviceReport, MeasuredSubject } from '../measure/report.ts';

const device = {
  /** The whole report goes the way of the partial ones, so that none can overtake it. */
  async check(
    check: DeviceCheck,
    onProgress: (next: MeasuredSubject | null, soFar: DeviceReport) => unknown,
  ): Promise<void> {
    await onProgress(null, await checkDevice(check, deviceGenerator().random, onProgress));
  },
};

export type DeviceWorker = typeof device;
expose(device);
