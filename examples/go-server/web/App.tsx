import { lazy, Suspense, useSyncExternalStore } from 'react';
import { Home } from './Home';

// A chunk of its own, fetched when the route is first shown.
const Planets = lazy(() => import('./Planets'));

function onNavigate(listener: () => void) {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export function App() {
  const route = useSyncExternalStore(onNavigate, () => location.hash);
  return (
    <>
      <nav>
        <a href="#home">Home</a>
        <a href="#planets">Planets</a>
      </nav>
      <Suspense fallback={<p>Loading…</p>}>{route === '#planets' ? <Planets /> : <Home />}</Suspense>
    </>
  );
}
