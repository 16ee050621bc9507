import { useEffect, useState } from 'react';

interface Planet {
  name: string;
  moons: number;
}

export default function Planets() {
  const [planets, setPlanets] = useState<Planet[]>([]);
  const [error, setError] = useState<Error>();
  useEffect(() => {
    fetch('/api/planets').then((response) => response.json()).then(setPlanets, setError);
  }, []);
  return (
    <main>
      <h1>Moons of the inner planets</h1>
      {error && <p role="alert">The server did not answer: {error.message}</p>}
      <ul>
        {planets.map(({ name, moons }) => <li key={name}>{name}: {moons}</li>)}
      </ul>
    </main>
  );
}
