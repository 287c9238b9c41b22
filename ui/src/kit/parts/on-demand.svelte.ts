import type { Component } from 'svelte';
import OnDemand, { type Delivery } from './OnDemand.svelte';

/** Stands in for a component whose code is read when it is first shown, and not at launch. */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: Component<Props> }>,
): Component<Props> {
  const delivery = $state<Delivery<Props>>({ Part: null, hasFailed: false });

  return (internals, props) => {
    if (!delivery.Part) {
      load().then(
        (module) => (delivery.Part = module.default),
        () => (delivery.hasFailed = true),
      );
    }
    return OnDemand(internals, { delivery, props });
  };
}
