export interface FolderOptions {
  readonly data: string;
  readonly passphraseFile?: string;
  readonly json?: boolean;
}

export interface RunOptions extends FolderOptions {
  readonly host: string;
  readonly port: number;
  readonly oneMachine?: string;
  readonly name: string;
}

export interface PartyCommandOptions extends RunOptions {
  readonly server: string;
}

export interface RegistrarOptions extends PartyCommandOptions {
  readonly publicUrl?: string;
  readonly mailCatcher?: { readonly host: string; readonly port: number };
  readonly dnsServer?: string;
}

export interface ServerOptions extends RunOptions {
  readonly registrar: string;
  readonly guardians: string[];
  readonly auditors?: string[];
  readonly apiTokenFile?: string;
}
