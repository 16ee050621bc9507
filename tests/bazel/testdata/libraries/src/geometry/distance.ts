import { Vector3 } from 'three';

export const distance = (steps: number): number => new Vector3(3, 4, 0).multiplyScalar(steps).length();
