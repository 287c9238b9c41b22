import type { Call } from '../../../api/call';
import type { ModelAddress, Provider } from '../../../api/types';
import { pricedAs, type Priced } from '../../../run/models/price-form';

/** The server models that no row covers. Only the engine knows how a name finds its row. */
export async function findUnpriced(
  call: Call,
  models: ModelAddress[],
  providers: Provider[],
): Promise<Priced[]> {
  const found = models.map(async (model) => {
    const priced = pricedAs(model, providers);
    return priced && !(await call({ command: 'price_of', model })) ? [priced] : [];
  });
  return (await Promise.all(found)).flat();
}
