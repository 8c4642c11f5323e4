/** How many calls each mean is taken over. */
const WINDOW = 60

interface SystemTime {
  readonly name: string
  readonly milliseconds: number
}

/** The mean time of each system's latest calls. */
export class SystemTimes {
  private readonly samples = new Map<string, number[]>()

  get means(): SystemTime[] {
    return [...this.samples].map(([name, times]) => ({
      name,
      milliseconds: times.reduce((sum, time) => sum + time) / times.length,
    }))
  }

  add(name: string, milliseconds: number): void {
    this.samples.set(name, [...(this.samples.get(name) ?? []).slice(1 - WINDOW), milliseconds])
  }
}
