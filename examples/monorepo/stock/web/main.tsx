import { showProducts } from '@/ui/products';

await showProducts('Stock', (product) => (product.inStock > 0 ? `${product.inStock} left` : <i>sold out</i>));
