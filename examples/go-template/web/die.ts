import './die.css';

export function roll(): HTMLElement {
  const die = document.createElement('output');
  die.textContent = String(1 + Math.floor(Math.random() * 6));
  return die;
}
