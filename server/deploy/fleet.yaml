apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: treadfall
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: game
          protocol: UDP
          portPolicy: Dynamic
          containerPort: 27876
      health:
        initialDelaySeconds: 15
        periodSeconds: 5
        failureThreshold: 3
      template:
        spec:
          containers:
            - name: treadfall
              # Where you have pushed the image from the Dockerfile beside this.
              image: registry.example.org/treadfall-server:0.1.0
              args: [--agones, --no-lan, --fill=8, --log-format=json]
              resources:
                requests: { cpu: 100m, memory: 128Mi }
                limits: { memory: 512Mi }
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
