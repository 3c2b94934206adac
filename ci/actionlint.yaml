self-hosted-runner:
  labels: [rp2040]
