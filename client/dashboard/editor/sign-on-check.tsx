export function SignOnRemedy() { return null; }
