/** `wanted`, or else the first of `wanted_2`, `wanted_3`, … that is free. */
export function freeName(wanted: string, taken: string[]): string {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted}_${number}`;
  return name;
}

export function withName<Name extends string>(names: Name[], name: Name, isIn: boolean): Name[] {
  const others = names.filter((other) => other !== name);
  return isIn ? [...others, name] : others;
}

export const asOption = (id: string) => ({ id, title: id });
