import * as v from 'valibot';

export const SETTINGS_FILE = '.rocm-lens.json';
const VERSION = 1;
export const LEVELS = ['off', 'hint', 'info', 'warning', 'error'] as const;

export const BINDING =
  'An entry of "machines" is { "files": [globs] } with "gpu": a card, or "profile": "host" or a path.';
const glob = v.string('A glob is text in quotes.');

function described<Schema extends v.GenericSchema>(description: string, schema: Schema): v.GenericSchema {
  return v.optional(v.pipe(schema, v.description(description)));
}

/** schemas/rocm-lens.schema.json is generated from this. No message quotes the file. */
export const settingsSchema = v.strictObject(
  {
    $schema: v.optional(v.string('"$schema" is an address in quotes.')),
    version: described(
      "The version of this file's format.",
      v.picklist(
        [VERSION, `${VERSION}`],
        `This release reads version ${VERSION} of ${SETTINGS_FILE}. Update ROCm Lens, or correct the version.`,
      ),
    ),
    rules: described(
      "A level for each rule id. 'rocm-lens rules' lists the ids.",
      v.record(
        v.string(),
        v.picklist(LEVELS, `A rule's level is one of ${LEVELS.join(', ')}.`),
        '"rules" must be an object.',
      ),
    ),
    exclude: described('Files and folders that are not checked.', v.array(glob, '"exclude" must be a list.')),
    machines: described(
      'The machines that files run on. The last entry that covers a file counts.',
      v.array(
        v.pipe(
          v.strictObject(
            {
              files: described(
                'The files that run there; all, when left out.',
                v.union([v.array(glob), glob], BINDING),
              ),
              profile: v.optional(
                v.pipe(
                  v.string(BINDING),
                  v.description(
                    "The path of a profile made by 'rocm-lens machine', 'host' for the machine that checks, or 'none'.",
                  ),
                  v.examples(['host', 'none', 'machines/cluster.json']),
                ),
              ),
              gpu: described(
                'The card that they run on, or its target.',
                v.pipe(v.string(BINDING), v.examples(['RX 7800 XT', 'MI300X', 'gfx1151'])),
              ),
              rocm: described('The ROCm release beside that card, such as "7.2".', v.string(BINDING)),
            },
            BINDING,
          ),
          v.minEntries(1, BINDING),
        ),
        '"machines" must be a list.',
      ),
    ),
  },
  `${SETTINGS_FILE} must hold one JSON object, such as { "version": ${VERSION} }.`,
);
