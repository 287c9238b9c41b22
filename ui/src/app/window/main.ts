import '../../kit/style/styles';
import { mount } from 'svelte';
import { chooseHost } from '../../api/hosts/choose';
import Shell from './Shell.svelte';

// Fonts that came only when first used would have the first screen laid out twice.
document.fonts.forEach((font) => void font.load().catch(() => undefined));

mount(Shell, { target: document.body, props: { host: chooseHost() } });
