import './shell/styles';
import { mount } from 'svelte';
import { chooseHost } from './host';
import Shell from './shell/Shell.svelte';
import { App } from './state/app.svelte';
import { connect } from './state/connect';

// Fonts that came only when first used would have the first screen laid out twice.
document.fonts.forEach((font) => void font.load().catch(() => undefined));

const app = new App(chooseHost());
connect(app);
mount(Shell, { target: document.body, props: { app } });
