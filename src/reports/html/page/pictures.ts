// The one list of assignments' pictures. Each brings its own style sheet.
import { questPicture } from '../../../assignments/dragon/page/quest-picture';
import { logPicture } from '../../../assignments/logs/page/log-picture';
import type { Picture } from '../../../page-kit/picture';

export const PICTURES: readonly Picture[] = [questPicture, logPicture];
