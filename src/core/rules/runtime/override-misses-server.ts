import { basename } from '../../../base/paths';
import { knownSetting, maySet } from '../../config/facts/facts';
import { OVERRIDE_VARIABLE } from '../../knowledge/tables/variables';
import { overridePlaces } from '../../stack/override-places';
import { programStartsOf } from '../../stack/starts';
import type { Rule } from '../rule';

export const overrideMissesServer: Rule = {
  id: 'override-misses-server',
  severity: 'warning',
  evidence: 'project',
  kind: 'lost-setting',
  summary: 'HSA_OVERRIDE_GFX_VERSION is set for a client or a service, but not for the server that uses the GPU',
  why: `Only the server opens the GPU. One that is started by hand does not read its systemd unit, and one that runs already gets nothing from the variables of \`ollama run\`. The rule is quiet when another file nearby sets the override too.`,
  example: {
    file: 'chat.sh',
    bad: 'HSA_OVERRIDE_GFX_VERSION=10.3.0 ollama run llama3',
    good: 'HSA_OVERRIDE_GFX_VERSION=10.3.0 ollama serve &\nollama run llama3',
  },
  *checkFile(context) {
    for (const start of programStartsOf(context)) {
      const { application, way, env, scope, at } = start;
      if (!application?.server || scope.site.windows) continue;
      const { title, server } = application;
      const given = way === 'client' ? knownSetting(env, OVERRIDE_VARIABLE) : undefined;
      if (!given && (way !== 'direct' || scope.uncertain || maySet(env, OVERRIDE_VARIABLE))) continue;
      const { units, elsewhere } = overridePlaces(context, start);
      const [unit] = units;
      const subject = { variable: OVERRIDE_VARIABLE };
      if (elsewhere) continue;
      if (given && !unit)
        yield {
          at: given.assignment.nameAt,
          subject,
          message: `${title} ${server.clientVerb} only sends requests, so ${OVERRIDE_VARIABLE} does not reach the server that opens the GPU. Set it for ${title} ${server.verb}, or for the service with systemctl edit ${server.unit}.`,
        };
      else if (!given && unit && !context.machineFor(scope)?.env[OVERRIDE_VARIABLE])
        yield {
          at,
          subject,
          message: `${OVERRIDE_VARIABLE} is set in ${basename(unit)}, which a server that is started by hand does not read. Unless your shell has it too, set it on this line, or run systemctl restart ${server.unit} instead.`,
        };
    }
  },
};
