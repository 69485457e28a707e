/** A model-made translation. */
import type en from '../en/second-factor.ts';

export default {
  next: 'Continuar',
  date: {
    title: '¿Cuál es su fecha de nacimiento?',
    why: 'Esta votación la pide para que una tarjeta perdida sirva de poco a otra persona. La fecha en sí no sale de este dispositivo.',
    legend: 'Fecha de nacimiento',
    hint: 'Por ejemplo, 27 3 1985',
    day: 'Día',
    month: 'Mes',
    year: 'Año',
    invalid: 'Escriba una fecha que exista, con el año en cuatro cifras.',
    wrong:
      'La organización tiene otra fecha para esta tarjeta. Si la escribió bien, pregunte a la organización. Tras {{most}} fechas erróneas, la tarjeta se bloquea.',
  },
  blocked: {
    title: 'Esta tarjeta está bloqueada',
    text: 'Se ha indicado demasiadas veces una fecha de nacimiento errónea. Pida una tarjeta nueva a la organización, y avise si no fue usted.',
  },
  signOn: {
    title: 'Inicie sesión en su institución',
    why: 'Esta votación lo pide para que una tarjeta perdida no sirva a nadie más. Su institución ve que usted inicia sesión, nunca cómo vota.',
    go: 'Iniciar sesión (pestaña nueva)',
    stay: 'Mantenga abierta esta pestaña. Continuará sola cuando haya iniciado sesión.',
    done: 'Ya he iniciado sesión',
    missing: 'Todavía no ha iniciado sesión. Hágalo primero.',
    wrong:
      'Esta tarjeta no es de la persona que ha iniciado sesión. Inicie sesión con su propia cuenta, o pregunte a la organización.',
  },
  back: {
    doneTitle: 'Ha iniciado sesión',
    done: 'Cierre esta pestaña y siga en aquella en la que escribió su código de inicio.',
    failedTitle: 'No se pudo iniciar sesión',
    failed:
      'Cierre esta pestaña y vuelva a intentarlo en aquella en la que escribió su código de inicio. Si sigue ocurriendo, avise a la organización.',
    noClaim: 'Su institución no confirmó el dato con el que figura usted en el censo. Avise a la organización.',
    lost: 'Si esa pestaña está cerrada, empiece de nuevo aquí',
  },
} satisfies typeof en;
