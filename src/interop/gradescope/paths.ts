// Places in the autograder's zip, which Gradescope unpacks into /autograder/source.

export const BUNDLES = 'tilejudge/dist/bundles';
export const PROBLEM_FOLDER = 'problem';
/** The test set, with its seed and its answers. */
export const TESTS_FILE = 'tests.json';
