// The order matters: a later sheet overrides an earlier one, and a component's own come last.

import './theme.css';
import './base.css';
import './controls.css';
import './figures.css';
import './tokens.css';
