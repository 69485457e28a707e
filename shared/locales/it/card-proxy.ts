export default {
  subject: 'Lei vota per conto di {name}',
  youAreProxy:
    'Lei ha la delega di {name} e ne esprime il voto con una scheda a parte. È distinto dal suo voto personale.',
  ballotOf: 'Per delega di',
  allBallots: 'Il suo link personale porta a tutte le sue schede, una dopo l’altra.',
  button: 'Apra le sue schede',
  onlyThis: 'Questo link apre solo la scheda di {name}:',
  keep: 'Chi ha questi link può votare al suo posto e al posto delle persone che lei rappresenta.',
  alsoFor: 'Lei vota anche per delega di:',
  stillFor: 'Non ha ancora votato per delega di:',
  notices: {
    'proxy-named':
      '{name} ha la sua delega e vota al suo posto in questa votazione. Finché la delega è valida, lei non può votare di persona.',
    'proxy-ended': '{name} non ha più la sua delega. Le istruzioni per votare di persona le arriveranno a parte.',
    'proxy-voted':
      '{name}, che ha la sua delega, ha inviato un voto a suo nome. Questo messaggio non mostra come ha votato.',
    'principal-voted':
      'È stato inviato un voto per {name}, di cui lei ha la delega. Se ha votato lei, non deve fare altro. Questo messaggio non mostra come ha votato.',
    'principal-lost': 'Lei non ha più la delega di {name} e non può più votare per suo conto.',
    'principal-replaced':
      'Il suo accesso alla scheda di {name}, di cui ha la delega, è stato sostituito. Le istruzioni per votare le arriveranno a parte.',
  },
  namedSubject: '{name} vota per suo conto',
  votedSubject: 'È stato inviato un voto per {name}',
  takeBackUntilClose: 'Se preferisce votare di persona, revochi la delega prima della chiusura.',
  takeBackUntilVote:
    'Se preferisce votare di persona, revochi la delega prima che venga usata per votare. Dopo sarà troppo tardi.',
  takeBackButton: 'Revochi la delega',
  notAgreedTitle: 'Se non ha dato lei questa delega',
  letter: {
    heading: 'Avviso di delega',
    takeBack:
      'Se preferisce votare di persona, chieda agli organizzatori di annullare la delega prima che venga usata per votare. Le invieranno il necessario per votare.',
    notAgreed:
      'Se non ha dato lei questa delega, avvisi subito gli organizzatori, se possibile più di uno, e conservi questa lettera.',
  },
};
