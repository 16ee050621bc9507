/**
 * Divides a box in proportion to some sizes, into rows whose boxes are as square as they can be.
 * @param {number[]} sizes positive, and largest first
 * @param {Box} box
 * @returns {Box[]}
 */
export function squarify(sizes, { x, y, width, height }) {
  let scale = (width * height) / sizes.reduce((sum, size) => sum + size, 0);
  let areas = sizes.map((size) => size * scale);
  let boxes = [];
  for (let start = 0; start < areas.length; ) {
    let upright = width >= height;
    let length = upright ? height : width;
    let [end, total, worst] = [start, 0, Infinity];
    for (; end < areas.length; end++) {
      let square = ((total + areas[end]) / length) ** 2;
      let ratio = Math.max(areas[start] / square, square / areas[end]);
      if (end > start && ratio > worst) break;
      [total, worst] = [total + areas[end], ratio];
    }
    let thickness = total / length;
    for (let offset = 0; start < end; start++) {
      let extent = areas[start] / thickness;
      boxes.push(upright ? { x, y: y + offset, width: thickness, height: extent } : { x: x + offset, y, width: extent, height: thickness });
      offset += extent;
    }
    if (upright) [x, width] = [x + thickness, width - thickness];
    else [y, height] = [y + thickness, height - thickness];
  }
  return boxes;
}
