/**
 * The box: a small process that runs one job after another for the judge. It gets inputs, and never answers.
 *
 * At the level `namespaces` it is the first process of new PID, mount and network namespaces. It installs a seccomp
 * filter that its children inherit. Between clone and exec each child enters a private root, takes on Landlock rules
 * and resource limits, and drops all capabilities (spawn.ts, confinement.ts). The box traces it and all that it starts
 * (tracer.ts), and checks the limits on every tick of a timer (launcher.ts). When the program ends, whatever is left
 * is killed, and its files are put back as they were. The box ends when its input does.
 *
 * The filter binds the box's main thread too, and there a call that it passes to a tracer just fails. So the box
 * changes a file only through kernel.ts, or through `node:fs/promises`, whose threads are started before the filter.
 */
import { readdir } from 'node:fs/promises';
import { serve } from '../serve.ts';
import { Confinement } from './confinement.ts';
import { attempt, syscall } from './kernel.ts';
import { findKernelFeatures, type KernelFeatures } from './kernel-features.ts';
import { ConfinedLauncher } from './launcher.ts';
import { rulesFor } from './rules.ts';
import { filterCall, PR_SET_NO_NEW_PRIVS } from './seccomp.ts';
import { catchSignals } from './ticks.ts';
import { checkTracing } from './tracer.ts';

const F_SETFD = 2;
const FD_CLOEXEC = 1;
const PR_SET_DUMPABLE = 4;
const PR_SET_CHILD_SUBREAPER = 36;

async function lockIn(features: KernelFeatures): Promise<void> {
  if (!features.hasNamespaces && features.landlockAbi === 0)
    throw new Error('the kernel has no Landlock, or it is turned off');
  syscall('prctl', PR_SET_DUMPABLE, 0);
  syscall('prctl', PR_SET_CHILD_SUBREAPER, 1);
  syscall('prctl', PR_SET_NO_NEW_PRIVS, 1);
  // Descriptors that the judge's own parent left open must not reach a program.
  for (const name of await readdir('/proc/self/fd')) attempt('fcntl', Number(name), F_SETFD, FD_CLOEXEC);
  checkTracing();
  catchSignals();
  syscall(...filterCall(rulesFor(features)));
}

void serve(async (settings) => {
  const features = findKernelFeatures(settings);
  await lockIn(features);
  return async (job) => new ConfinedLauncher(job, await Confinement.create(settings, features, job), features);
});
