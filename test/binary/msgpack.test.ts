import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PackReader } from '../../src/core/binary/msgpack';
import { Fields, MalformedBinary } from '../../src/core/binary/region';

const readerOf = (bytes) => new PackReader(new Fields(Buffer.from(bytes, 'hex'), 0));

test.each([
  ['7f', 127],
  ['ff', -1],
  ['cc80', 128],
  ['cd0100', 256],
  ['ce00010000', 65536],
  ['cf0000000100000000', 2 ** 32],
  ['d080', -128],
  ['d1ff00', -256],
  ['d3ffffffffffffffff', -1],
  ['ca3fc00000', 1.5],
  ['cb3ff8000000000000', 1.5],
  ['c0', null],
  ['c3', true],
  ['a2c3a9', 'é'],
  ['d9026162', 'ab'],
  ['da00026162', 'ab'],
  ['c402beef', 'beef'],
  ['dc00020102', [1, 2]],
  ['de0001a16191c2', { a: [false] }],
])('%s is read, and stepped over, whole', (bytes, value) => {
  expect(readerOf(bytes).value()).toEqual(value);
  const reader = readerOf(`${bytes}01`);
  reader.skip();
  expect(reader.position).toBe(bytes.length / 2);
});

test('a key named __proto__ is only a key', () => {
  const value = readerOf(`81a9${Buffer.from('__proto__').toString('hex')}81a16101`).value();
  expect(Object.keys(value)).toEqual(['__proto__']);
  expect(value.a).toBeUndefined();
});

test('huge counts and deep nesting are refused', () => {
  expect(() => readerOf('ddffffffff00').value()).toThrow('ends too early');
  expect(() => readerOf('dfffffffff00').skip()).toThrow('ends too early');
  expect(() => readerOf('91'.repeat(10_000)).value()).toThrow('nests too deeply');
});

test('skipping ends where reading ends', () => {
  const property = fc.property(fc.uint8Array({ minLength: 1, maxLength: 30, size: 'max' }), (bytes) => {
    const [reading, skipping] = [readerOf(bytes), readerOf(bytes)];
    try {
      reading.value();
    } catch (error) {
      return void expect(error).toBeInstanceOf(MalformedBinary);
    }
    skipping.skip();
    expect(skipping.position).toBe(reading.position);
  });
  fc.assert(property, { seed: 7, numRuns: 3000 });
});
