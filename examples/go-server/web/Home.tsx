import { useState } from 'react';

export function Home() {
  const [clicks, setClicks] = useState(0);
  return (
    <main>
      <h1>Served by Go</h1>
      <button onClick={() => setClicks(clicks + 1)}>Clicks: {clicks}</button>
    </main>
  );
}
