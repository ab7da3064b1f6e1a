// Python's memory. No view of it may be kept, since growth detaches them all.
export const heap = {
  python: null,
  bytes: (address, length) => heap.python._module.HEAPU8.subarray(address, address + length),
};
