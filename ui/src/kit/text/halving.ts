/** How many items fit, where all that do come first. By halving, since a run can be very long. */
export function countLeading<Item>(items: Item[], fits: (item: Item) => boolean): number {
  let [fitting, others] = [0, items.length];
  while (fitting < others) {
    const middle = (fitting + others) >> 1;
    if (fits(items[middle] as Item)) fitting = middle + 1;
    else others = middle;
  }
  return fitting;
}
