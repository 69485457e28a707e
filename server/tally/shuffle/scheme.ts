import type { TallyScheme } from '../scheme.ts';
import { hasItsSizes, longestBlob } from './blob-sizes.ts';
import { ShuffleCoordinator } from './coordinator.ts';

export const shuffleTally: TallyScheme = {
  needsAuditors: false,
  isPrepared: () => true,
  longestBlob,
  hasItsSizes,
  // Every step is proven.
  risks: () => [],
  coordinator: (parts) => new ShuffleCoordinator(parts),
};
