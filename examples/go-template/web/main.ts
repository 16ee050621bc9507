import './main.css';

document.querySelector('button')!.onclick = async () => {
  const { roll } = await import('./die.js');
  document.body.append(roll());
};
