import { cheatingDevice } from './cheating-device.ts';
import { badCodes, badDecryption, badShuffle } from './corrupt-guardian.ts';
import { droppedBallot, earlyClose, extraBallot, forkedBoard } from './corrupt-server.ts';
import type { FaultName } from './names.ts';
import { RETURN_CODE_SUITES, type SimulatedFault } from './stage.ts';
import { swappedVotes } from './swapped-votes.ts';

const guardianDown: SimulatedFault = {
  suites: RETURN_CODE_SUITES,
  async begin({ installation }) {
    await installation.process('guardian-2').stop('SIGKILL');
    return {};
  },
};

export const FAULTS: Record<FaultName, SimulatedFault> = {
  'guardian-down': guardianDown,
  'bad-shuffle': badShuffle,
  'bad-decryption': badDecryption,
  'bad-codes': badCodes,
  'cheating-device': cheatingDevice,
  'dropped-ballot': droppedBallot,
  'forked-board': forkedBoard,
  'extra-ballot': extraBallot,
  'early-close': earlyClose,
  'swapped-votes': swappedVotes,
};
