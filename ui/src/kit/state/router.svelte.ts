/** The screens that code leads to. One that only the top bar opens needs no entry here. */
export type Destination =
  'compare' | 'trials' | 'workshop' | 'lessons' | 'library' | 'models' | 'diff';

/** Which screen is chosen. It knows them only by id, so that one can lead to another without importing it. */
export class Router {
  screen = $state('compare');

  show(screen: Destination): void {
    this.screen = screen;
  }

  shows(...screens: Destination[]): boolean {
    return screens.some((screen) => screen === this.screen);
  }
}
