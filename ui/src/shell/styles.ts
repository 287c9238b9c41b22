// The order matters: a later sheet overrides an earlier one, and a component's own come last.

import '../style/theme.css';
import '../style/base.css';
import '../style/controls.css';
import '../style/figures.css';
import '../style/tokens.css';
