/** What headings mean, in English, German, French, Italian and Spanish. The lists are model-made. */
import type { ColumnUse } from '@tabella/shared/election/roll';
import { folded } from './rows.ts';

/** Columns that change who may vote or how much, and that Tabella does not apply. */
export type Unapplied = 'weight' | 'proxy' | 'eligibility';

export interface Meaning {
  /** `other` is a familiar column that a roll has no use for. It still shows that its row is a header. */
  readonly use: Exclude<ColumnUse, 'ignored'> | Unapplied | 'other';
  /** Of several columns with one use, the one of lowest rank is taken. */
  readonly rank: number;
}

const PERSON =
  '(?:voters?|elector|members?|membership|student|staff|employee|personnel|person|user|contact|participant|' +
  'mitglied(?:s|er)?|wa?ehler|wahler|studierenden?|mitarbeiter|personal|membre|adherent|electeur|etudiant|' +
  'socio|elettore|studente|miembro|votante|estudiante|empleado|afiliado)';
const OF = '(?:d|de|du|del|dell|della|dela|di|of)?';
const NUMBER = '(?:id|no|nr|n|num|number|nummer|numero|code|codice|codigo|identifier|identifiant|ref|reference)';
const MAIL = '(?:e?mail|courriel|mel|correo(?:electronico|e)?|postaelettronica)';
const ADDRESS = '(?:address(?:es)?|adressen?|addr|indirizzo|direccion|id)';
const HOME = '(?:home|postal|post|mailing|wohn)?';

/** Patterns for folded headings, the surest of each use first. */
const PATTERNS: readonly (readonly [Meaning['use'], string])[] = [
  ['email', `${PERSON}?(?:${ADDRESS}${OF})?${MAIL}s?${ADDRESS}?|adresseelectronique|direccionelectronica`],
  ['email', `(?:primary|preferred|main)${MAIL}${ADDRESS}?|${MAIL}${ADDRESS}?1(?:value)?`],
  ['id', `${PERSON}${NUMBER}|${NUMBER}${OF}${PERSON}|matri(?:kel|cul[ea]|cola|culation)${NUMBER}?`],
  ['id', `(?:${NUMBER}${OF})?(?:tessera|matricul[ea]|matricola)|(?:registration|roll)${NUMBER}`],
  ['id', 'u?u?id|identifier|identifiant|identificativo|identificador|kennung|id(?:number|no|nr|nummer)'],
  ['id', 'username|login|benutzername|dni|nif|codicefiscale'],
  ['id', NUMBER],
  ['first-name', '(?:first|given|fore|christian)names?|first|fname|vornamen?|rufname|prenoms?|nombredepila'],
  ['middle-name', 'middle(?:names?|initial)|zweitervorname|deuxiemeprenom|secondonome|segundonombre'],
  ['last-name', '(?:last|family|sur|nach|familien|zu)name|last|lname|nomdefamille|nomdusage|cognome|apellidos?'],
  ['last-name', '(?:primer|segundo)apellido|apellido(?:[12]|paterno|materno)'],
  ['name', `(?:full|display|${PERSON})name|name${OF}${PERSON}|nom${OF}${PERSON}|vollstandigername|anzeigename`],
  ['name', 'nomcomplet|nomecompleto|nombrecompleto|nominativo|nom(?:et)?prenom|prenom(?:et)?nom|vorundnachname'],
  ['name', 'nomee?cognome|cognomee?nome|nombrey?apellidos?|apellidosy?nombre|namevorname|vornamen(?:achn)?ame'],
  ['name', 'names?|nom|nome|nombres?'],
  ['group', '(?:voter|voting)?group|(?:wa?e?hler)?gruppe|groupe|gruppo|grupo|(?:ballot)?style'],
  ['group', 'constituency|wahlkreis|circonscription|collegio|circoscrizione|circunscripcion|college'],
  ['group', 'faculty|fakultae?t|fachbereich|faculte|facolta|facultad|school'],
  ['group', 'department|dept|abteilung|departement|dipartimento|reparto|departamento'],
  ['group', 'section|sektion|sezione|seccion|branch|chapter|division|unit|district|bezirk|distretto|distrito|ward'],
  ['group', 'category|kategorie|categorie|categoria|class|klasse|classe|clase|team|region|regione'],
  ['birth-date', '(?:dateof)?birth(?:date|day)?|dob|born|geb(?:urts)?(?:datum|dat|tag)|geboren(?:am)?|nee?le'],
  ['birth-date', '(?:datede)?naissance|(?:datadi|data)?nascita|(?:fechade|fecha)?nacimiento'],
  ['street', `${HOME}(?:street(?:address|name)?|address(?:line)?|addr|adresse(?:postale)?|anschrift|indirizzo)[1-3]?`],
  [
    'street',
    'str(?:asse)?(?:(?:und)?(?:haus)?n(?:umme)?r)?|rue(?:etn(?:umer)?o)?|via|calle|direccion(?:postal)?|domicilio',
  ],
  ['street', 'adresszusatz|complement(?:d?adresse)?|careof|pobox|postfach|casepostale'],
  ['house-number', '(?:house|street|haus)(?:no|nr|number|nummer)|(?:n|numero)?civico|n(?:o|umero)?derue'],
  [
    'postcode',
    `${HOME}(?:post(?:al)?code|zip(?:code|postalcode)?)|plz|postleitzahl|npa|cap|cp|cod(?:e|igo|ice)postale?`,
  ],
  [
    'city',
    `${HOME}(?:city|town)|(?:wohn|plz)?ort|stadt|ville|localite|commune|citta|comune|localita|ciudad|localidad|poblacion`,
  ],
  ['region', `${HOME}(?:state|county|province|stateprovince)|provincia`],
  ['country', `${HOME}country(?:region)?|land|pays|paese|nazione|pais`],
  ['weight', '.*(?:weight|gewicht|poids|ponderation|ponderazione|ponderacion|tantiemes|millesimi|coeficiente).*'],
  ['weight', `(?:${NUMBER}|nombre|anzahl)?${OF}(?:votes|stimmen|voix|voti|votos|shares|anteile|parts|azioni|acciones)`],
  ['weight', 'votingpower|stimm(?:en)?(?:zahl|anteile?|kraft)|peso(?:del?)?(?:voto)?'],
  ['proxy', '.*(?:prox(?:y|ies)|vollmacht|procuration).*|pouvoirs?|delega|deleghe|delegacion|poder'],
  ['eligibility', `${PERSON}?(?:status|statut|stato|estado|active?|aktiv|actif|attivo|activo)`],
  ['eligibility', '.*(?:eligib|berechtigt|stimmrecht|droitdevote|dirittodivoto|derechoa?l?voto).*|(?:can|may)vote'],
  ['other', `${ADDRESS}|(?:tele)?phone|telefono?|tel|mobile|title|anrede|notes?|comments?`],
  ['email', `(?!.*(?:sent|consent|optin|optout|verified|status)).*(?:email|courriel|correo).*`],
  ['name', PERSON],
];

const MATCHERS = PATTERNS.map(([use, pattern]) => [use, new RegExp(`^(?:${pattern})$`)] as const);
const LONGEST_HEADING = 80;

export function meaningOf(heading: string): Meaning | undefined {
  if (heading.length > LONGEST_HEADING || heading.includes('@')) return undefined;
  // A remark in brackets, such as "(required)", is no part of the meaning.
  const word = folded(heading.replace(/\([^)]*\)/g, '').replaceAll('#', 'no'));
  const rank = MATCHERS.findIndex(([, matcher]) => matcher.test(word));
  const use = MATCHERS[rank]?.[0];
  return use && { use, rank };
}

export const countHeadings = (cells: readonly string[]): number => cells.filter(meaningOf).length;

/** "Name" beside "Vorname" is the surname, and "Nome" beside "Cognome" the first name. */
export const isBareName = (heading: string): boolean => /^(?:names?|nom|nome|nombres?)$/.test(folded(heading));

export const isBareNumber = (heading: string): boolean =>
  /^(?:n|no|nr|num|number|nummer|numero)$/.test(folded(heading));

/** Spanish rolls give each of the two surnames a column. */
export const isOneOfTwoSurnames = (heading: string): boolean => /.apellido|apellido[^s]/.test(folded(heading));
