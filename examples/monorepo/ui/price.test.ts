import { equal } from 'node:assert/strict';
import { test } from 'node:test';
import { price } from './price';

test('a price has two decimals', () => equal(price(1800), '€18.00'));
