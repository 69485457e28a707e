export default {
  weight: 'Su voto tiene un peso de *{{weight}}*.',
  rounded: 'Su voto tiene un peso de *{{weight}}*, redondeado a la clase más cercana de esta votación.',
  both: 'Esta pregunta necesita mayoría tanto por peso como por número de personas.',
  heads: 'Aquí cada persona tiene un voto, sea cual sea su peso.',
  someByHeads: 'En algunos asuntos, en cambio, cada persona tiene un solo voto.',
  exact: {
    title: 'El resultado puede revelar cómo votó',
    text: 'La organización decidió publicar los totales exactos. Si pocas personas más votan con el mismo peso que usted, quien conozca los pesos podría deducir su voto a partir de esos totales.',
  },
};
