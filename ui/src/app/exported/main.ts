// The entry of an exported page. The engine has written the run into the element that is read here.

import '../../kit/style/styles';
import { mount } from 'svelte';
import { recordingHost } from '../../api/hosts/recording';
import type { ViewerData } from '../../api/types';
import ProblemNote from '../../kit/parts/ProblemNote.svelte';
import { App } from '../frame/app.svelte';
import { connect } from '../frame/connect';
import ViewerShell from './ExportedPage.svelte';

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
  const app = new App(recordingHost(data));
  connect(app);
  const comparisons = data.comparisons.map(({ comparison }) => comparison);
  mount(ViewerShell, { target: document.body, props: { app, comparisons } });
} else {
  mount(ProblemNote, { target: document.body, props: { problem: NO_RUN, boxed: true } });
}
