<script module lang="ts">
  const PATHS = {
    play: 'M7 4.5v15l12-7.5z',
    pause: 'M7 5h3v14H7zM14 5h3v14h-3z',
    stop: 'M6.5 6.5h11v11h-11z',
    first: 'M6 6v12M17 6l-6 6 6 6',
    previous: 'M15 6l-6 6 6 6',
    next: 'M9 6l6 6-6 6',
    last: 'M18 6v12M7 6l6 6-6 6',
    down: 'M6 9l6 6 6-6',
    up: 'M6 15l6-6 6 6',
    present: 'M3 4h18v12H3zM12 16v4M8 20h8M10.5 7.5v5l4-2.5z',
    result: 'M4 12h15M13 6l6 6-6 6',
    check: 'M5 12.5l4.5 4.5L19 7',
    cross: 'M6 6l12 12M18 6L6 18',
    question: 'M8 8.5a4 4 0 1 1 6 3.5c-1.3.8-2 1.5-2 3M12 19.5v.1',
    half: 'M4 12a8 8 0 1 0 16 0 8 8 0 1 0-16 0M12 4v16M14 5v14M16 6v12M18 8v8',
    enlarge: 'M14 5h5v5M19 5l-6 6M10 19H5v-5M5 19l6-6',
    shrink: 'M19 10h-5V5M14 10l6-6M5 14h5v5M10 14l-6 6',
    minus: 'M5 12h14',
    plus: 'M12 5v14M5 12h14',
    speech: 'M4 5h16v11h-9l-5 4v-4H4z',
    link: 'M9 5L4 10l5 5M4 10h10a6 6 0 0 1 6 6v3',
    sliders: 'M4 8h16M4 16h16M9 5v6M15 13v6',
    warning: 'M12 3.5l9.5 16.5h-19zM12 10v4M12 17v.1',
    download: 'M12 4v11M7 10l5 5 5-5M5 20h14',
    search: 'M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5L20 20',
    rename: 'M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5',
    bin: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5',
    key: 'M3.5 15.5a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M11.3 12.3L20 3.5M16.5 7l3 3',
    keyboard: 'M3 6h18v12H3zM7 10h.1M12 10h.1M17 10h.1M8 14.5h8',
    follow: 'M5 5v6a3 3 0 0 0 3 3h11M15 10l4 4-4 4',
    globe: 'M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18',
    folder: 'M3 6h6l2 2.5h10V19H3z',
    shield: 'M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6z',
    fork: 'M7 3v18M7 15c0-4 10-2 10-8V4M13.5 7L17 3.5 20.5 7',
    diff: 'M4 4h6v16H4zM14 4h6v16h-6zM4 10h6M14 14h6',
    step: 'M4 14a7.5 7.5 0 0 1 14.5-2.5M19.5 6.5V12H14M11.5 18.5v.1',
    person: 'M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4.5 20.5c1-7 14-7 15 0',
    breakpoint: 'M3 7h12l5 5-5 5H3z',
    import: 'M12 3v11M8 10l4 4 4-4M4 14v6h16v-6',
    export: 'M12 15V4M8 7.5l4-4 4 4M4 14v6h16v-6',
    filter: 'M4 6h16M7 12h10M10 18h4',
    tag: 'M3.5 3.5h8l9 9-8 8-9-9zM8 8v.1',
    star: 'M12 3.5l2.7 5.6 6.1.8-4.5 4.3 1.1 6.1-5.4-2.9-5.4 2.9 1.1-6.1-4.5-4.3 6.1-.8z',
    note: 'M4.5 4.5h15v9l-6 6h-9zM19.5 13.5h-6v6',
    flag: 'M5.5 21V4M5.5 5h13l-3 4.5 3 4.5h-13',
    trials: 'M4 20h16M7 16v-5M12 16V5M17 16V9',
    spanner:
      'M15.5 3.5a5.5 5.5 0 0 0-5.5 7.4L3.5 17.5l3 3 6.6-6.5a5.5 5.5 0 0 0 7.4-5.5L17 11.5 12.5 7z',
    moon: 'M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z',
    sun: 'M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M17.6 17.6L19 19M5 19l1.4-1.4M17.6 6.4L19 5',
  };

  export type IconName = keyof typeof PATHS;
</script>

<script lang="ts">
  let { name }: { name: IconName } = $props();
</script>

<svg
  class={{ filled: ['play', 'pause', 'stop'].includes(name) }}
  viewBox="0 0 24 24"
  aria-hidden="true"
>
  <path d={PATHS[name]} />
</svg>

<style>
  svg {
    fill: none;
    flex: none;
    height: 1.15em;
    stroke: currentColor;
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: 2;
    vertical-align: -0.2em;
    width: 1.15em;
  }

  .filled {
    fill: currentColor;
  }
</style>
