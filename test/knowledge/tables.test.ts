import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import * as schemas from '../../src/core/knowledge/schemas/general';
import * as stack from '../../src/core/knowledge/schemas/stack';
import { compareVersions } from '../../src/base/versions';
import { errorSchema } from '../../src/core/knowledge/schemas/error';
import { KNOWN_ERRORS } from '../../src/core/knowledge/errors';
import { AMD_INDEXES } from '../../src/core/knowledge/tables/amd-indexes';
import { CARDS } from '../../src/core/knowledge/tables/cards';
import { FLAGS, REJECTED_FLAGS } from '../../src/core/knowledge/tables/flags';
import { GENERAL_VARIABLES } from '../../src/core/knowledge/tables/general-variables';
import { HARDWARE } from '../../src/core/knowledge/tables/hardware';
import { IMAGE_BUILDS } from '../../src/core/knowledge/tables/image-builds';
import { IMAGES } from '../../src/core/knowledge/tables/images';
import { INDEX_FORMS } from '../../src/core/knowledge/tables/index-forms';
import { OTHER_INDEXES } from '../../src/core/knowledge/tables/other-indexes';
import { applicationSchema, launcherSchema } from '../../src/core/knowledge/schemas/application';
import { APPLICATIONS, LAUNCHERS } from '../../src/core/knowledge/tables/applications';
import { foreignOptionSchema, variablePairSchema } from '../../src/core/knowledge/schemas/application-settings';
import { FOREIGN_OPTIONS, VARIABLE_PAIRS } from '../../src/core/knowledge/tables/application-settings';
import { PACKAGES } from '../../src/core/knowledge/tables/packages';
import { PROCESSORS } from '../../src/core/knowledge/tables/processors';
import { PROGRAMS } from '../../src/core/knowledge/tables/programs';
import { PYTORCH_INDEXES } from '../../src/core/knowledge/tables/pytorch-indexes';
import { RELEASES } from '../../src/core/knowledge/tables/releases';
import { SUPPORT } from '../../src/core/knowledge/tables/support';
import { headerNeedSchema, mlirToolSchema } from '../../src/core/knowledge/schemas/toolchain';
import { HEADER_NEEDS, MLIR_TOOLS } from '../../src/core/knowledge/tables/toolchain';
import { TOOLS } from '../../src/core/knowledge/tables/tools';
import { TOPICS } from '../../src/core/knowledge/tables/topics';
import { TORCH_RELEASES } from '../../src/core/knowledge/tables/torch-releases';
import { ROCM_VARIABLES } from '../../src/core/knowledge/tables/variables';
import { variableSchema } from '../../src/core/knowledge/schemas/variable';
import { CONSUMER_NAMES } from '../../src/core/resolve/resolve';
import { RULES } from '../rules/support/listed-rules';

const keys = (table) => Object.keys(table);
const column = (rows, name) => rows.flatMap((row) => row[name] ?? []);
const missingFrom = (known, used) => used.filter((name) => !known.includes(name));

describe.each([
  ['variables', ROCM_VARIABLES, variableSchema, 'name'],
  ['general variables', GENERAL_VARIABLES, schemas.generalVariableSchema, 'name'],
  ['tools', Object.values(TOOLS), schemas.toolSchema, 'title'],
  ['processors', PROCESSORS, schemas.processorSchema, 'name'],
  ['cards', CARDS, schemas.cardSchema, 'name', (row) => row.processor],
  ['releases', RELEASES, schemas.releaseSchema, 'version'],
  ['programs', PROGRAMS, schemas.programSchema, 'names'],
  ['images', IMAGES, schemas.imageSchema, 'pattern'],
  ['support', SUPPORT, stack.supportSchema, 'platform', (row) => row.rocm.from],
  ['torch releases', TORCH_RELEASES, stack.torchReleaseSchema, 'version'],
  ['indexes', [...PYTORCH_INDEXES, ...AMD_INDEXES, ...OTHER_INDEXES], stack.indexSchema, 'address'],
  ['index forms', INDEX_FORMS, stack.indexFormSchema, 'pattern'],
  ['packages', PACKAGES, stack.packageSchema, 'name', (row) => `${row.extra} ${row.versions}`],
  [
    'image builds',
    IMAGE_BUILDS,
    stack.imageBuildSchema,
    'repository',
    (row) => `${row.tag} ${JSON.stringify(row.versions)}`,
  ],
  ['applications', APPLICATIONS, applicationSchema, 'title'],
  ['launchers', LAUNCHERS, launcherSchema, 'title'],
  ['foreign options', FOREIGN_OPTIONS, foreignOptionSchema, 'title'],
  ['variable pairs', VARIABLE_PAIRS, variablePairSchema, 'variable'],
  ['flags', FLAGS, schemas.flagSchema, 'name'],
  ['rejected flags', REJECTED_FLAGS, schemas.rejectedFlagSchema, 'pattern'],
  ['MLIR tools', MLIR_TOOLS, mlirToolSchema, 'name'],
  ['header needs', HEADER_NEEDS, headerNeedSchema, 'name'],
  ['errors', KNOWN_ERRORS, errorSchema, 'id'],
])('the table of %s', (_, rows, schema, key, scope = () => '') => {
  test('fits its schema', () => {
    const faults = rows.flatMap((row) =>
      (v.safeParse(schema, row).issues ?? []).map((issue) => `${row[key]}.${v.getDotPath(issue)}: ${issue.message}`),
    );
    expect(faults).toEqual([]);
  });

  test('has each row once', () => {
    const names = rows.map((row) => `${row[key]} ${scope(row)}`);
    expect(names.filter((name, index) => names.indexOf(name) < index)).toEqual([]);
  });
});

test('a row names only rows that exist', () => {
  const variables = [...column(ROCM_VARIABLES, 'name'), ...column(GENERAL_VARIABLES, 'name')];
  const processors = column(PROCESSORS, 'name');
  const topics = Object.values(TOPICS);
  expect([
    ...missingFrom(keys(TOOLS), column(ROCM_VARIABLES, 'readBy')),
    ...missingFrom(variables, [
      ...column(ROCM_VARIABLES, 'replacedBy'),
      ...column(ROCM_VARIABLES, 'needs'),
      ...column(column(ROCM_VARIABLES, 'forClang'), 'variable'),
    ]),
    ...missingFrom(processors, [
      ...column(CARDS, 'processor'),
      ...column(PROCESSORS, 'generic'),
      ...column(column(PROCESSORS, 'successor'), 'name'),
    ]),
    ...missingFrom(keys(HARDWARE), column(PROCESSORS, 'hardware')),
    ...missingFrom(keys(TOPICS), column(KNOWN_ERRORS, 'topics')),
    ...missingFrom(column(RULES, 'id'), [...column(topics, 'rules'), ...column(topics, 'rulesAbout')]),
    ...missingFrom(CONSUMER_NAMES, column(topics, 'consumers')),
  ]).toEqual([]);
});

test('releases are in order', () => {
  const versions = column(RELEASES, 'version');
  expect(versions.toSorted(compareVersions)).toEqual(versions);
});

test('the tables of contents name only known processors, and indexes that are listed', () => {
  const indexes = [...PYTORCH_INDEXES, ...AMD_INDEXES, ...OTHER_INDEXES];
  const rows = [...SUPPORT, ...IMAGE_BUILDS, ...indexes, ...column(indexes, 'wheels')];
  const targets = ['targets', 'maybe', 'official', 'deviceExtras'].flatMap((name) => column(rows, name));
  expect(missingFrom(column(PROCESSORS, 'name'), targets)).toEqual([]);
  expect(missingFrom(column(indexes, 'address'), column(indexes, 'replacedBy'))).toEqual([]);
});
