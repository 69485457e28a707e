/** The places on a ballot's pages where proxies have something to say. They are empty in an election without. */
import { createContext, useContext, type ReactNode } from 'react';

interface Slots {
  /** Whose ballot this is, on every page. */
  readonly banner?: ReactNode;
  readonly beforeVoting?: ReactNode;
  readonly afterVoting?: ReactNode;
}

export const ProxySlots = createContext<Slots>({});

export const ProxySlot = ({ name }: { name: keyof Slots }): ReactNode => useContext(ProxySlots)[name];
