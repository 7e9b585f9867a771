import type { Consumer } from '../search';
import { amdgpuJl } from './amdgpu-jl';
import { clang } from './clang';
import { cmake } from './cmake';
import { comgr } from './comgr';
import { flydsl } from './flydsl';
import { hipcc } from './hipcc';
import { mlir } from './mlir';
import { pytorch } from './pytorch';
import { quadrants } from './quadrants';
import { triton } from './triton';

export const CONSUMERS: readonly Consumer[] = [
  clang,
  hipcc,
  cmake,
  mlir,
  flydsl,
  triton,
  pytorch,
  amdgpuJl,
  quadrants,
  comgr,
];
