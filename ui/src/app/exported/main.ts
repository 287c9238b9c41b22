// The entry of an exported page. The engine has written the run into the element that is read here.

import '../../kit/style/styles';
import { mount } from 'svelte';
import type { ViewerData } from '../../api/types';
import ProblemNote from '../../kit/parts/ProblemNote.svelte';
import ExportedPage from './ExportedPage.svelte';

const NO_RUN = {
  cause: 'This page holds no run, or only part of one.',
  remedy: 'Download it again, or export it again from Passlight.',
};

function readData(): ViewerData | null {
  try {
    return JSON.parse(document.getElementById('passlight-data')?.textContent ?? '') as ViewerData;
  } catch {
    return null;
  }
}

const data = readData();
if (data) {
  mount(ExportedPage, { target: document.body, props: { data } });
} else {
  mount(ProblemNote, { target: document.body, props: { problem: NO_RUN, boxed: true } });
}
