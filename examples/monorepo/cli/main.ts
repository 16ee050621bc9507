import { argv } from 'node:process';
import { price } from '@/ui/price';

console.log(price(Number(argv[2])));
