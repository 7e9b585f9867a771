/** The message for a stage that uses a build argument with no ARG of its own. `isGlobal`: one comes before the first FROM. */
export function undeclaredArgument(name: string, isGlobal: boolean): string {
  const reason = isGlobal
    ? 'an ARG before the first FROM reaches a stage only when the stage declares it again'
    : 'the build is given that argument, but this stage does not declare it';
  return `${name} is empty here: ${reason}. Add ARG ${name} after FROM.`;
}
