export interface Finding {
  /** `reach` and `behind` may pass by themselves: a server restarts, or catches up after it was restored. */
  readonly check: 'code' | 'source' | 'manifest' | 'fork' | 'behind' | 'reach';
  readonly election: string | null;
  readonly message: string;
  /** For a fork: the two signed checkpoints. */
  readonly evidence?: readonly string[];
}

export const mayPass = ({ check }: Finding): boolean => check === 'reach' || check === 'behind';
