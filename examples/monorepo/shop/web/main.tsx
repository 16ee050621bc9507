import { price } from '@/ui/price';
import { showProducts } from '@/ui/products';

await showProducts('Shop', (product) => <b>{price(product.cents)}</b>);
