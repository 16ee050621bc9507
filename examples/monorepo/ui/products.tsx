import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { productsPath, type Product } from '@/api/api';

export async function showProducts(title: string, detail: (product: Product) => ReactNode): Promise<void> {
  const products: Product[] = await (await fetch(productsPath)).json();
  createRoot(document.querySelector('main')!).render(
    <>
      <h1>{title}</h1>
      <ul>
        {products.map((product) => (
          <li key={product.name}>
            {product.name}: {detail(product)}
          </li>
        ))}
      </ul>
    </>,
  );
}
