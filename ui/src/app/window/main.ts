import '../../kit/style/styles';
import { mount } from 'svelte';
import { chooseHost } from '../../api/hosts/choose';
import { App } from '../frame/app.svelte';
import { connect } from '../frame/connect';
import Shell from './Shell.svelte';

// Fonts that came only when first used would have the first screen laid out twice.
document.fonts.forEach((font) => void font.load().catch(() => undefined));

const app = new App(chooseHost());
connect(app);
mount(Shell, { target: document.body, props: { app } });
