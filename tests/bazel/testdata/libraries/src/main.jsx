import Button from '@mui/material/Button';
import { scaleLinear } from 'd3';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { distance } from './geometry/distance';

const scale = scaleLinear([0, 10], [0, 100]);

function App() {
  const [steps, setSteps] = useState(0);
  return (
    <Button variant="contained" onClick={() => setSteps(steps + 1)}>
      {scale(distance(steps))}
    </Button>
  );
}

createRoot(document.querySelector('main')).render(<App />);
